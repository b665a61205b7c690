// Package ssa optimises generic IR in static single assignment form.
//
// A pass is a method of [Optimizer] that takes a function and changes it in place, and has
// a file to itself. Unless it says otherwise it needs SSA form and keeps it. A pass may leave
// constants unfolded and code dead: [Optimizer.Simplify] tidies up after it.
//
// The subpackages hold the passes over loops (loop) and across calls (interproc), and two
// services that all passes use: algebra (fold) and memory analysis (alias).
package ssa
