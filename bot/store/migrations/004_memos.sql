-- Memos --------------------------------------------------------------------------------------------

-- With these, finding or erasing one person's memos does not read those of every gift in the server.
CREATE INDEX memos_by_actor ON memos (server, actor);
CREATE INDEX memos_by_subject ON memos (server, subject);
CREATE INDEX memos_with_reasons ON memos (server) WHERE reason NOT NULL;

-- A reason that waits for its question to be confirmed.
ALTER TABLE memos ADD COLUMN question INTEGER;
ALTER TABLE memos ADD COLUMN asked_at INTEGER;
CREATE INDEX memos_by_question ON memos (question) WHERE question NOT NULL;
