"""Forty rows, and what the tests need to work out their own answers."""

from collections import defaultdict, namedtuple

Sale = namedtuple("Sale", "id shop item units price")

SCHEMA = "id int, shop string, item string, units int, price double"
SHOPS = ["north", "south", "east", "west"]
ITEMS = ["green tea", "black tea", "rye bread", "white bread", "plum jam"]
ROWS = [
    Sale(i, SHOPS[i * 7 % 4], ITEMS[i * 3 % 5], 1 + i * 11 % 9, 0.25 * (2 + i * 5 % 13))
    for i in range(40)
]


def rows(frame):
    return sorted(tuple(row) for row in frame.collect())


def grouped(key, sales=ROWS):
    groups = defaultdict(list)
    for sale in sales:
        groups[key(sale)].append(sale)
    return sorted(groups.items())
