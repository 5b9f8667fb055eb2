"""What makes the shipped models and tables: their data, and the steps of recipes.mk."""
