-- Private hands ------------------------------------------------------------------------------------

ALTER TABLE rounds ADD COLUMN private INTEGER NOT NULL DEFAULT 0;  -- dealt where only its player sees it
ALTER TABLE rounds ADD COLUMN posted INTEGER NOT NULL DEFAULT 0;   -- whether that player has used Share

ALTER TABLE wallets ADD COLUMN plays_privately INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN tips_off INTEGER NOT NULL DEFAULT 0;  -- in private hands too
ALTER TABLE wallets ADD COLUMN unseen_round INTEGER;  -- a private hand, until an answer has shown its end
