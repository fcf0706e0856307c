SELECT (day - 1) div 7 + 1 AS week, sum(units * cents) AS revenue, sum(day) AS days
FROM {sales}
GROUP BY week
