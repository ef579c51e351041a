"""`make mutants` changes the rules one small piece at a time, and lists the changes that no test notices."""
