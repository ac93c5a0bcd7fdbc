-- Private hands ------------------------------------------------------------------------------------

ALTER TABLE rounds ADD COLUMN private INTEGER NOT NULL DEFAULT 0;  -- dealt where only its player sees it
ALTER TABLE rounds ADD COLUMN posted INTEGER NOT NULL DEFAULT 0;   -- whether that player has used Share

ALTER TABLE wallets ADD COLUMN plays_privately INTEGER NOT NULL DEFAULT 0;
ALTER TABLE wallets ADD COLUMN tips_off INTEGER NOT NULL DEFAULT 0;  -- in private hands too
ALTER TABLE wallets ADD COLUMN unseen_round INTEGER;  -- a private hand, until an answer has shown its end

-- The review ---------------------------------------------------------------------------------------

-- See drilled.py.
CREATE TABLE drilled (
    wallet       INTEGER NOT NULL REFERENCES wallets,
    holding      TEXT NOT NULL,
    upcard       INTEGER NOT NULL,
    met_before   INTEGER NOT NULL,
    right_before INTEGER NOT NULL,
    met_since    INTEGER NOT NULL,
    right_since  INTEGER NOT NULL,
    PRIMARY KEY (wallet, holding, upcard)
) STRICT, WITHOUT ROWID;

-- What a player is told once -----------------------------------------------------------------------

CREATE TABLE introductions (
    wallet  INTEGER NOT NULL REFERENCES wallets,
    feature TEXT NOT NULL,
    round   INTEGER NOT NULL,  -- the one that prompted it
    PRIMARY KEY (wallet, feature)
) STRICT, WITHOUT ROWID;
