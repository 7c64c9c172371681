-- Made after a new index's first rows are in, which is quicker than keeping them in order.

CREATE INDEX terms_by_member ON terms (member_id);
CREATE INDEX voices_by_member ON voices (
    member_id, role, party, details, words, speeches, questions, votes, answers, rebellions, attended
);
CREATE INDEX shares_by_voice ON shares (voice);
CREATE INDEX shares_by_topic ON shares (topic, voice, role, words, speeches, questions, votes, answers, rebellions);
CREATE INDEX votes_by_division ON votes (division, member_id, role);
CREATE INDEX turns_by_voice ON turns (voice);
CREATE INDEX turns_by_topic ON turns (topic);
CREATE INDEX stages_by_bill ON stages (bill_id);
