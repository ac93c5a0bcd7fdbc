-- Bars, and undoing ---------------------------------------------------------------------------------

-- Until now, a memo about someone else that moved no chips was of a bar, or of lifting one.
ALTER TABLE memos ADD COLUMN bar INTEGER NOT NULL DEFAULT 0;
UPDATE memos SET bar = 1
WHERE subject NOT NULL AND actor IS NOT subject AND NOT EXISTS (SELECT 1 FROM ledger WHERE memo = memos.id);
CREATE INDEX memos_of_bars ON memos (server, subject) WHERE bar;

-- The imports and resets that can still be undone.
CREATE TABLE replacements (
    id       INTEGER PRIMARY KEY,  -- of the question that was confirmed
    server   INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    alone    INTEGER NOT NULL,     -- whether it was one member's reset
    balances TEXT NOT NULL         -- JSON: what each wallet held, by its id; null for one that was made
) STRICT;
