package com.example.orders;

import java.io.Serializable;
import java.math.BigDecimal;

/** What one customer has bought so far. */
public class CustomerValue implements Serializable {
  private static final long serialVersionUID = 1L;

  private int customerId;
  private long orders;
  private BigDecimal spent;
  private String tier;

  public int getCustomerId() {
    return customerId;
  }

  public void setCustomerId(int customerId) {
    this.customerId = customerId;
  }

  public long getOrders() {
    return orders;
  }

  public void setOrders(long orders) {
    this.orders = orders;
  }

  public BigDecimal getSpent() {
    return spent;
  }

  public void setSpent(BigDecimal spent) {
    this.spent = spent;
  }

  public String getTier() {
    return tier;
  }

  public void setTier(String tier) {
    this.tier = tier;
  }
}
