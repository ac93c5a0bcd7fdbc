worker: blackjack-bot run
