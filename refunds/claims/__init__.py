"""What a customer may claim, the rules that a policy has for each claim, and the facts that they are judged on."""
