-- Rankings -----------------------------------------------------------------------------------------

ALTER TABLE stats ADD COLUMN idle_moves INTEGER NOT NULL DEFAULT 0;  -- left to the clock
ALTER TABLE stats ADD COLUMN ranked_moves INTEGER AS (moves + hinted_moves + idle_moves);
-- Equal shares must be equal numbers, and adding to one left it a little off.
UPDATE stats SET accuracy = 1.0 * best_moves / ranked_moves WHERE accuracy NOT NULL;
DROP INDEX stats_by_accuracy;
CREATE INDEX stats_by_accuracy ON stats (server, accuracy DESC, ranked_moves DESC) WHERE accuracy IS NOT NULL;
DROP INDEX seasons_by_accuracy;
CREATE INDEX seasons_by_accuracy ON seasons (server, period, accuracy DESC, moves DESC)
WHERE accuracy IS NOT NULL;

ALTER TABLE memberships ADD COLUMN server INTEGER NOT NULL DEFAULT 0;
UPDATE memberships SET server = (SELECT server FROM wallets WHERE id = wallet);
CREATE INDEX off_the_boards ON memberships (server) WHERE has_left OR barred;
