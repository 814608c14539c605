package model

// Questions are the settings of a provider that a project without any is asked for, such as its region.
type Questions struct {
	// Type is the type of the item that will hold the answers. Start holds the other inputs that this item needs.
	Type  string `json:"type"`
	Start *Value `json:"start"`
	// Rules has one rule for each question. Its Ask is the help text, and its At is a text input.
	Rules []Rule `json:"rules"`
}
