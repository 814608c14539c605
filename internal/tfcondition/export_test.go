package tfcondition

// RulesByCondition lets the survey count the conditions that have a rule.
var RulesByCondition = rulesByCondition
