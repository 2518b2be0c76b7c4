"""An open review, and the state that its log adds up to. Every verb starts from these."""
