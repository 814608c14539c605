formworkRules: 1
rules:
  farm_barn:
    - at: labels.Owner
      required: true
    - at: stall_count
      required: true
    - at: door[*].width_cm
      required: true
