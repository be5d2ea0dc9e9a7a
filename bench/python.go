package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// againstPython runs a script of the peers folder on input, reports its time,
// and returns its answer. If there is no Python with the peers, the row says
// so and ok is false.
func againstPython[Answer, Input any](r *race, peer string, target float64, script string, input Input) (answer Answer, ok bool) {
	if exec.Command(*python, "-c", "import flint, scipy").Run() != nil {
		r.print(peer, "not run: see -python", "", fmt.Sprint(target), "")
		return answer, false
	}
	request, err := json.Marshal(input)
	r.check(err == nil, "input for %s: %v", script, err)
	cmd := exec.Command(*python, "-B", filepath.Join("peers", script))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(request), os.Stderr
	output, err := cmd.Output()
	r.check(err == nil, "running %s: %v", script, err)
	var reply struct {
		Seconds float64
		Answer  Answer
	}
	err = json.Unmarshal(output, &reply)
	r.check(err == nil, "reply of %s: %v", script, err)
	r.compare(peer, target, reply.Seconds)
	return reply.Answer, true
}
