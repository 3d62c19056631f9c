"""random_edits.py SEED EDITS LISTING...: edits each listing at random, and asks something after each edit."""

import random
import sys
from pathlib import Path

from client import Client

PIECES = ["\n", "\n", " ", '"', ":", "(", ")", ",", "{", "{down}", "{$76}", "{$00}", "π", "🭰",
          "é", "\t", "\x04", "\\\n", "#", "10", "99999", "GOTO", "GOSUB ", "THEN", "IF", "REM",
          "DATA", "DEF FN", "ON", "NEXT", "A$", "@long=", "top:", "GOTO top",
          "\n#linestep 5\n", "\n```\n", "\n#as-written\n", "\n#after 00\n", "\n#poke 2060=1\n", "PEEK(", "\nLIST\n"]
QUESTIONS = ["definition", "references", "documentHighlight", "prepareRename", "rename", "hover", "completion",
             "documentSymbol", "semanticTokens/full", "codeAction"]
PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS, REFUSED = -32700, -32600, -32601, -32602, -32803


def units(text):
    return len(text.encode("utf-16-le")) // 2


def point(text, offset):
    return text.count("\n", 0, offset), units(text[text.rfind("\n", 0, offset) + 1:offset])


def check_ranges(value, rows):
    if isinstance(value, dict) and "character" in value:
        assert value["character"] <= units(rows[value["line"]]), value
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else []:
        check_ranges(each, rows)


def edit(client, text, chance, count):
    client.open(text)
    for _ in range(count):
        start = chance.randrange(len(text) + 1)
        end = min(start + chance.choice([0, 0, 1, 1, 3, 40]), len(text))
        piece = chance.choice(PIECES + [""] * 8)
        client.change(point(text, start), point(text, end), piece)
        text = text[:start] + piece + text[end:]
        question = chance.choice(QUESTIONS)
        answer = client.ask_at(question, *point(text, chance.choice([start, chance.randrange(len(text) + 1)])))
        assert "result" in answer or answer["error"]["code"] == REFUSED, (question, answer, text)
        check_ranges([answer, client.diagnostics()], text.split("\n"))
    # The server's copy, which has only had changes, is the same text.
    said = client.ask_at("semanticTokens/full", 0, 0)["result"]
    client.open(text)
    assert said == client.ask_at("semanticTokens/full", 0, 0)["result"]


def main():
    chance = random.Random(int(sys.argv[1]))
    client = Client("typein")
    for name in sys.argv[3:]:
        # A machine that is detected depends on the versions before, so the folder names it.
        client.tell("workspace/didChangeConfiguration", {"settings": {"typein": {"dialect": Path(name).parent.name}}})
        edit(client, Path(name).read_text(errors="replace"), chance, int(sys.argv[2]))
    for garbage, code in (b"{", PARSE_ERROR), (b"[]", INVALID_REQUEST):
        client.write(garbage)
        while "method" in (answer := client.read()):  # Diagnostics may come at any time.
            pass
        assert answer["error"]["code"] == code
    assert client.ask("textDocument/hover", {})["error"]["code"] == INVALID_PARAMS
    assert client.ask("textDocument/unheardOf", {})["error"]["code"] == METHOD_NOT_FOUND
    assert client.ask_at("hover", 1 << 30, 1 << 30)["result"] is None
    assert client.close() == 0


main()
