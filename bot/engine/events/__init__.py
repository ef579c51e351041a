"""What happens in a fight is told as data. A view works out who may know it, and `bot.wording` has the words."""
