package fetch

// Repo is a model on the Hugging Face hub, pinned by revision and hash.
type Repo struct {
	Name     string
	Revision string
	Use      string
	Files    []File
}

// File is one file of a Repo.
type File struct {
	Path string
	Size int64
	// SHA256 is checked on download.
	SHA256 string
	// CRC32, with the IEEE polynomial, is checked on each use: it finds damage in a fraction of the time.
	CRC32 uint32
}

// The paths of the files within a Repo.
const (
	Tokenizer = "tokenizer.json"
	Weights   = "model.safetensors"
	Export    = "onnx/model.onnx"
)

// The models that the product uses.
var (
	English = Repo{"sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "English dialogs; the classic method", []File{
		{Tokenizer, 466247, "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037", 0x0b2e9c36},
		{Weights, 90868376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db", 0x17279aed},
	}}
	EnglishNLI = Repo{"cross-encoder/nli-MiniLM2-L6-H768", "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d", "English contradictions", []File{
		{Tokenizer, 1356048, "82139106e603ee4e1d5bc99d056ccbed5a92bc24848b1b5a7137c26e00d0dbf6", 0x7ffe4489},
		{Weights, 328499560, "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35", 0x3307bc6d},
	}}
	Multilingual = Repo{"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42", "Chinese, mixed and other dialogs", []File{
		{Tokenizer, 9081518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8", 0x7ed9cd30},
		{Weights, 470641600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b", 0xeba3dd09},
	}}
	// A reranker has the vocabulary of its language's sentence encoder, so its own tokenizer is not fetched.
	EnglishReranker = Repo{"cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", "English re-asks and off-topic replies", []File{
		{Weights, 90870598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae", 0x1b030849},
	}}
	MultilingualReranker = Repo{"cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", "1427fd652930e4ba29e8149678df786c240d8825", "the same in other languages", []File{
		{Weights, 470592698, "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4", 0x5e7a5d38},
	}}
	EnglishExport = Repo{"Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", "English dialogs on the hugot engine", []File{
		{Tokenizer, 711661, "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0", 0xc3f77764},
		{Export, 90387606, "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e", 0xd89d07a7},
	}}
)

// Repos lists every model.
var Repos = []Repo{English, EnglishNLI, EnglishReranker, Multilingual, MultilingualReranker, EnglishExport}
