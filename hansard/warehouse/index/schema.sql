-- A row's id starts with its day (see ids.py), so rows sort as they were spoken and a period is a range of ids.
-- Facts name a voice, which is one label on one day. Only `voices` says who that was and in which party,
-- so a correction or a register touches no text.

CREATE TABLE state (stamp TEXT NOT NULL);
INSERT INTO state VALUES ('');

CREATE TABLE parliaments (id INTEGER PRIMARY KEY, parliament TEXT UNIQUE, finds_questions INTEGER);
CREATE TABLE days (id INTEGER PRIMARY KEY, parliament TEXT, date TEXT, fingerprint TEXT, people TEXT);
-- `first_seen` and `last_seen` are NULL for a member who never spoke. `party` and `details` are as on their last day.
CREATE TABLE members (
    member_id TEXT PRIMARY KEY, parliament TEXT, member TEXT, kind TEXT, first_seen TEXT, last_seen TEXT,
    party TEXT, details INTEGER
);
-- The register's other columns, and the user's own. Members and voices with the same values share an id.
CREATE TABLE details (id INTEGER, name TEXT, value TEXT, PRIMARY KEY (id, name)) WITHOUT ROWID;
CREATE TABLE terms (member_id TEXT, party TEXT, seat TEXT, first_day TEXT, last_day TEXT);
CREATE INDEX terms_by_member ON terms (member_id);
-- The days on which each could have spoken, in spans that do not overlap: their terms, or from first to last seen.
CREATE TABLE service (member_id TEXT, first_day TEXT, last_day TEXT, PRIMARY KEY (member_id, first_day));
CREATE TABLE careers (member_id TEXT, role TEXT, first_seen TEXT, last_seen TEXT, PRIMARY KEY (member_id, role));
CREATE TABLE topics (
    id INTEGER PRIMARY KEY, parliament TEXT, subject TEXT, proposition TEXT, folded TEXT,
    UNIQUE (parliament, subject, proposition)
);
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY, sitting_id TEXT UNIQUE, parliament TEXT, date TEXT, source TEXT,
    words INTEGER, unattributed_words INTEGER, doubtful INTEGER, doubt TEXT
);

CREATE TABLE voices (
    id INTEGER PRIMARY KEY, member_id TEXT, role TEXT,
    words INTEGER, speeches INTEGER, questions INTEGER, votes INTEGER, label TEXT, party TEXT, details INTEGER
);
CREATE INDEX voices_by_member ON voices (member_id, role, words, speeches, questions, votes);
CREATE VIEW voice_totals AS SELECT id, id AS voice, role, words, speeches, questions, votes FROM voices;

CREATE TABLE shares (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER,
    words INTEGER, speeches INTEGER, questions INTEGER, votes INTEGER
);
CREATE INDEX shares_by_voice ON shares (voice);
CREATE INDEX shares_by_topic ON shares (topic, voice, role, words, speeches, questions, votes);

-- A turn is a speech, a written question or a written answer. Its text is apart, to keep this table quick to scan.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER,
    kind TEXT, words INTEGER, anchor TEXT
);
CREATE INDEX turns_by_voice ON turns (voice);
CREATE INDEX turns_by_topic ON turns (topic);
CREATE TABLE texts (id INTEGER PRIMARY KEY, time TEXT, section TEXT, item TEXT, paragraphs TEXT, text TEXT);
CREATE VIRTUAL TABLE search USING fts5 (
    text, content = texts, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2'
);

CREATE TABLE questions (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER, turn INTEGER, question_id TEXT,
    paragraph INTEGER, type TEXT, number TEXT, reference TEXT, addressee TEXT, about TEXT
);
CREATE TABLE divisions (
    id INTEGER PRIMARY KEY, sitting INTEGER, topic INTEGER, division_id TEXT UNIQUE, paragraph INTEGER,
    votes_for INTEGER, votes_against INTEGER, abstentions INTEGER, listed INTEGER,
    kind TEXT, motion TEXT, result TEXT
);
CREATE TABLE votes (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER, division INTEGER, vote TEXT
);
CREATE INDEX votes_by_division ON votes (division);
