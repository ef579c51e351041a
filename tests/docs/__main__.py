"""`make docs`: write the rules' pages from the manual."""

from tests.docs import book
from tests.docs.pages import DOCS, committed, generated

pages = generated()
for name in committed().keys() - pages.keys():
    (DOCS / name).unlink()
for name, text in pages.items():
    (DOCS / name).parent.mkdir(exist_ok=True)
    (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
print(*book.summary(), sep="\n")
