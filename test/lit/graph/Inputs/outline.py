"""Turns the JSON of typein cfg into a row for each node, and then a sorted row for each edge."""

import json
import sys

graph = json.load(sys.stdin)
names = {node["id"]: node.get("name") or node["first_line"] for node in graph["blocks"]}
for node in graph["blocks"]:
    print(node.get("name") or f"{node['first_line']}-{node['last_line']}", *([] if node["reachable"] else ["dead"]))
print(*sorted(f"{names[edge['from']]} {edge['kind']} {names[edge['to']]}" for edge in graph["edges"]), sep="\n")
