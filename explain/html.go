package explain

// This file puts the record, the style and the script into one file. The script's modules stay
// as they are written: an import map gives each one's name a data URL.

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"html"
	"io/fs"
	"path"
	"strings"
)

//go:embed page/page.html page/*.css page/*.js page/views page/third_party
var assets embed.FS

func (c *contents) html() ([]byte, error) {
	var frame, style, licences strings.Builder
	modules := map[string]string{}
	err := fs.WalkDir(assets, "page", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := assets.ReadFile(name)
		switch path.Ext(name) {
		case ".html":
			frame.Write(text)
		case ".css":
			style.Write(text)
		case ".txt":
			licences.WriteString(strings.TrimSuffix(entry.Name(), ".txt") + "\n\n" + string(text) + "\n\n")
		case ".js":
			modules[specifier(name)] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString(text)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// Marshal escapes < and >, so no text of the user's can end a script element.
	record, err := json.Marshal(c)
	if err != nil {
		return nil, err
	}
	importMap, err := json.Marshal(map[string]any{"imports": modules})
	if err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(c.Title),
		"{{style}}", style.String(),
		"{{licences}}", html.EscapeString(licences.String()),
		"{{record}}", string(record),
		"{{modules}}", string(importMap),
	).Replace(frame.String())), nil
}

// specifier returns the name by which the module in a file is imported.
func specifier(file string) string {
	if library, is := strings.CutPrefix(file, "page/third_party/"); is {
		return strings.TrimSuffix(library, ".js")
	}
	return file
}
