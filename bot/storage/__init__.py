"""Tables, transactions and queries. The only code that speaks SQL."""
