package taken

var status int
