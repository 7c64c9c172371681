-- A row's id starts with its day (see ids.py), so rows sort as they were spoken and a period is a range of ids.
-- Facts name a voice, which is one label on one day. No table of text says who that was or in which party,
-- so a correction or a register touches none. The tables are filled as far as `state.depth` (see depth.py).

CREATE TABLE state (stamp TEXT NOT NULL, depth INTEGER NOT NULL);
INSERT INTO state VALUES ('', 0);

-- Figures

CREATE TABLE parliaments (id INTEGER PRIMARY KEY, parliament TEXT UNIQUE, finds_questions INTEGER);
CREATE TABLE days (id INTEGER PRIMARY KEY, parliament TEXT, date TEXT, fingerprint TEXT, people TEXT, depth INTEGER);
-- `first_seen` and `last_seen` are NULL for a member who never spoke. `party` and `details` are as on their last day.
CREATE TABLE members (
    member_id TEXT PRIMARY KEY, parliament TEXT, member TEXT, kind TEXT, first_seen TEXT, last_seen TEXT,
    party TEXT, details INTEGER
);
-- The register's other columns, and the user's own. Members and voices with the same values share an id.
CREATE TABLE details (id INTEGER, name TEXT, value TEXT, PRIMARY KEY (id, name)) WITHOUT ROWID;
CREATE TABLE terms (member_id TEXT, party TEXT, seat TEXT, first_day TEXT, last_day TEXT);
-- The days on which each could have spoken, in spans that do not overlap: their terms, or from first to last seen.
-- A span ends wherever the party or a detail changes.
CREATE TABLE service (
    member_id TEXT, first_day TEXT, last_day TEXT, party TEXT, details INTEGER, PRIMARY KEY (member_id, first_day)
);
CREATE TABLE careers (member_id TEXT, role TEXT, first_seen TEXT, last_seen TEXT, PRIMARY KEY (member_id, role));
CREATE TABLE topics (
    id INTEGER PRIMARY KEY, parliament TEXT, subject TEXT, proposition TEXT, bill_id TEXT, folded TEXT,
    UNIQUE (parliament, subject, proposition, bill_id)
);
CREATE TABLE sittings (
    id INTEGER PRIMARY KEY, sitting_id TEXT UNIQUE, parliament TEXT, date TEXT, source TEXT,
    words INTEGER, unattributed_words INTEGER, doubtful INTEGER, doubt TEXT
);

-- `attended` counts the divisions that a voice voted in, of those that can show an absence.
CREATE TABLE voices (
    id INTEGER PRIMARY KEY, member_id TEXT, role TEXT, party TEXT, details INTEGER, label TEXT,
    words INTEGER, speeches INTEGER, questions INTEGER, votes INTEGER,
    answers INTEGER, rebellions INTEGER, attended INTEGER
);
CREATE VIEW voice_totals AS SELECT id AS voice, * FROM voices;

CREATE TABLE shares (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER,
    words INTEGER, speeches INTEGER, questions INTEGER, votes INTEGER,
    answers INTEGER, rebellions INTEGER, attended INTEGER
);

-- A division `shows_absence` if it names voters on every side that had any.
CREATE TABLE divisions (
    id INTEGER PRIMARY KEY, sitting INTEGER, topic INTEGER, division_id TEXT UNIQUE, paragraph INTEGER,
    votes_for INTEGER, votes_against INTEGER, abstentions INTEGER, listed INTEGER,
    kind TEXT, motion TEXT, result TEXT, shows_absence INTEGER
);
CREATE TABLE votes (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER, division INTEGER, vote TEXT,
    member_id TEXT, rebelled INTEGER
);
CREATE VIEW rebellions AS SELECT * FROM votes WHERE rebelled;
-- When each person sat as a member, and so could have voted. One who presides and never votes is barred from voting.
CREATE VIEW seats AS
SELECT parliament, member_id, service.party, service.details,
    max(first_day, careers.first_seen) AS first_day, min(last_day, careers.last_seen) AS last_day
FROM service JOIN careers USING (member_id) JOIN members USING (member_id)
WHERE role = 'member' AND kind = 'person' AND member_id NOT IN (
    SELECT member_id FROM careers chairs
    WHERE role = 'chair' AND NOT EXISTS (SELECT 1 FROM voices WHERE member_id = chairs.member_id AND votes)
);
CREATE VIEW absences AS
SELECT divisions.id, sitting, topic, divisions.id AS division, member_id, 'member' AS role, party, details
FROM divisions JOIN sittings ON sittings.id = sitting
    JOIN seats ON seats.parliament = sittings.parliament AND date BETWEEN first_day AND last_day
WHERE shows_absence AND NOT EXISTS (
    SELECT 1 FROM votes WHERE (division, votes.member_id, votes.role) = (divisions.id, seats.member_id, 'member')
);

-- Text

-- A turn is a speech, a written question or a written answer. Its text is apart, to keep this table quick to scan.
CREATE TABLE turns (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER,
    kind TEXT, words INTEGER, anchor TEXT
);
CREATE TABLE texts (
    id INTEGER PRIMARY KEY, time TEXT, section TEXT, item TEXT, source_anchor TEXT, interruptions INTEGER,
    paragraphs TEXT, text TEXT
);
CREATE VIRTUAL TABLE search USING fts5 (
    text, content = texts, content_rowid = id, tokenize = 'unicode61 remove_diacritics 2'
);
INSERT INTO search (search, rank) VALUES ('hashsize', 16777216);
INSERT INTO search (search, rank) VALUES ('automerge', 16);
CREATE VIRTUAL TABLE occurrences USING fts5vocab (search, instance);

-- `turn` and `answer_turn` are where the question and its answer start, and `answerer` is a voice.
CREATE TABLE questions (
    id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER,
    turn INTEGER, answerer INTEGER, answer_turn INTEGER, question_id TEXT, parent_id TEXT,
    paragraph INTEGER, type TEXT, number TEXT, reference TEXT, addressee TEXT, about TEXT, office TEXT
);
CREATE TABLE question_texts (id INTEGER PRIMARY KEY, text TEXT, answer TEXT);
CREATE VIEW answers AS
SELECT questions.id, sitting, answerer AS voice, voices.role, topic, office
FROM questions JOIN voices ON voices.id = answerer;

-- These three are the exported tables.
CREATE TABLE ministers (
    member_id TEXT, parliament TEXT, member TEXT, office TEXT, first_day TEXT, last_day TEXT, basis TEXT
);
CREATE TABLE bills (
    bill_id TEXT, parliament TEXT, proposition TEXT, title TEXT, long_title TEXT, mover TEXT, mover_id TEXT,
    first_seen TEXT, last_seen TEXT, stage TEXT, result TEXT
);
CREATE TABLE stages (
    bill_id TEXT, date TEXT, parliament TEXT, sitting_id TEXT, paragraph INTEGER, proposition TEXT, title TEXT,
    stage TEXT, mover TEXT, mover_id TEXT, result TEXT, division_id TEXT
);

-- Words

CREATE TABLE vocabulary (id INTEGER PRIMARY KEY, word TEXT);
-- How often one voice spoke each word under one topic (see bags.py).
CREATE TABLE bags (id INTEGER PRIMARY KEY, sitting INTEGER, voice INTEGER, role TEXT, topic INTEGER, bag BLOB);
