package pipeline

// Options choose how a Scorer works. The zero value scores by the default
// method on all cores, and fetches each model when it is first needed.
type Options struct {
	// Method is "default" or "classic".
	Method string
	// Engine is "auto", "ort" or "hugot".
	Engine string
	// Threads limits the cores in use. Results do not depend on it.
	Threads int
	// Config is YAML text in the schema of the command's --config files.
	Config []byte

	// ModelsDir holds the models, in place of the user's cache folder.
	ModelsDir string
	// Runtime is the path of the ONNX Runtime library, in place of the usual search.
	Runtime string
	// Offline turns a missing file into an error instead of a download.
	Offline bool
	// OnDownload hears how many of a file's bytes have arrived. The total is -1 when it is unknown.
	OnDownload func(file string, done, total int64)
}
