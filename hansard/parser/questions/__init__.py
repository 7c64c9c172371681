"""Which turns at a question time are questions, and which answer them."""
