"""The ledger of rolls, and the fairness of each author's."""
