package check

import (
	"fmt"
	"reflect"

	"sunaba/core/odds"
	"sunaba/core/problem"
	"sunaba/core/ruleset"
	"sunaba/luabind"
)

// leastSampled is enough fights for the cache to be used, and for two workers to share them.
const leastSampled = 4

// hasUsersLua reports whether any of the loaded Lua is from a file on disk.
func hasUsersLua(rules *luabind.Rules) bool {
	for name := range rules.Sources() {
		if ruleset.OnDisk(name).IsFile() {
			return true
		}
	}
	return false
}

// sampleEveryWay plays the same fights without the cache, with it, and with it on two workers. It returns
// the error that the fights meet, or an error that says that their results differ.
func (b batch) sampleEveryWay(start odds.Start, seed uint64) error {
	trials := max(leastSampled, b.fights)
	command := func(flags ...string) string {
		return b.flags.Line(append([]string{"sim", b.encounter, "-n", fmt.Sprint(trials), "--seed", fmt.Sprint(seed)}, flags...)...)
	}
	plain, err := odds.Sample(start, odds.Config{Seed: seed, Trials: trials, Workers: 1, NoCache: true})
	if err != nil {
		return problem.Say("%w\n    to see it again: sunaba %s", "%w\n    再現するには：sunaba %s", err, command())
	}
	for _, workers := range []int{1, 2} {
		cached, err := odds.Sample(start, odds.Config{Seed: seed, Trials: trials, Workers: workers})
		if err != nil || !reflect.DeepEqual(cached, plain) {
			return problem.Say("the cache changes the result of these rules. That is a fault in sunaba, so please report it, and "+
				"meanwhile use --no-cache and do not rely on solve. These two should agree:\n    sunaba %s\n    sunaba %s",
				"このルールでは、キャッシュの有無で結果が変わります。sunaba の不具合なので報告してください。"+
					"それまでは --no-cache を使い、solve の結果は信用しないでください。次の2つは一致するはずのものです：\n    sunaba %s\n    sunaba %s",
				command("--no-cache"), command("--workers", fmt.Sprint(workers)))
		}
	}
	return nil
}
