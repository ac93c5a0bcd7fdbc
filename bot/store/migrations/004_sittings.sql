-- Rounds that follow one another in one message ----------------------------------------------------

ALTER TABLE rounds ADD COLUMN follows INTEGER;  -- the first round of the message; NULL in that round itself
CREATE INDEX rounds_by_sitting ON rounds (follows) WHERE follows NOT NULL;
ALTER TABLE pending ADD COLUMN expected TEXT;   -- the wallets that a table keeps a seat for, as a JSON array
