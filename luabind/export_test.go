package luabind

// Globals and Members let the tests of the definitions see the real API.
func (r *Rules) Globals() []string { return r.vm.Globals() }

func (r *Rules) Members(library string) []string { return r.vm.Members(library) }
