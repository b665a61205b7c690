package main

import (
	"encoding/json"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"example.com/minic"
)

// printStats writes the statistics in the format that --stats chose, if it was given.
func printStats(cmd *cobra.Command, format string, stats minic.Stats) error {
	switch format {
	case "":
		return nil
	case "json":
		return json.NewEncoder(cmd.OutOrStdout()).Encode(stats)
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "function\tspills\tweighted\treloads\tweighted\tmoves\tweighted\tweighted before")
	for _, f := range stats.Functions {
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%d\t%.1f\t%d\t%.1f\t%.1f\n",
			f.Name, f.Spills, f.WeightedSpills, f.Reloads, f.WeightedReloads, f.Moves, f.WeightedMoves, f.WeightedMovesBefore)
	}
	fmt.Fprintln(table, "\npass\tms")
	for _, pass := range stats.Passes {
		fmt.Fprintf(table, "%s\t%.2f\n", pass.Name, pass.Time.Seconds()*1000)
	}
	return table.Flush()
}
