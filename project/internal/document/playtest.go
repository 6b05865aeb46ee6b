package document

import "plinth/engine/content"

// Playtest is a recorded play, all of which is one record.
var Playtest = register(Kind{
	Noun: "playtest", Format: "plinth-playtest", Pattern: "/" + content.PlaytestPath("*"),
	Match: func(path string) bool { return content.PlaytestName(path) != "" },
	codec: &object{known: []string{"recording"}, whole: "recording", rewrite: func(name string, text []byte, _ AssetPaths) (rewritten, error) {
		p, err := content.DecodePlaytest(name, text)
		if err != nil {
			return rewritten{}, err
		}
		return rewritten{text: p.Encode(), comments: p.Comments}, nil
	}},
})
