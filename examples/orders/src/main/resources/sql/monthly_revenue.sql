-- Revenue for each month, and its change since the last month that had any.
WITH monthly AS (
  SELECT month, count(DISTINCT order_id) AS orders, sum(amount) AS revenue
  FROM sales
  GROUP BY month
)
SELECT month, orders, revenue, revenue - lag(revenue) OVER (ORDER BY month) AS change
FROM monthly
