"""Only Spark's Python workers import this."""

import csv

BASE = {"home": 300, "near": 550, "far": 900, "island": 1250}


def fee_for(zone, grams):
    with open("data/surcharges.csv") as file:
        surcharges = {row["zone"]: int(row["cents"]) for row in csv.DictReader(file)}
    return BASE[zone] + surcharges[zone] + 40 * (grams // 500)
