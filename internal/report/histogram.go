package report

import (
	"fmt"
	"image/color"
	"io"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"dialogeval/internal/display"
	"dialogeval/internal/report/summary"
)

var (
	restColour  = color.RGBA{0x8f, 0xa9, 0xc7, 0xff}
	tailColour  = color.RGBA{0xf0, 0xb0, 0x67, 0xff}
	faultColour = color.RGBA{0xa8, 0x32, 0x2a, 0xff}
	inkColour   = color.Gray{0x30}
	gridColour  = color.Gray{0xe6}
)

// writeHistogram draws all the scores, and beside them the tail. The font has no Chinese, so no log text is drawn.
func writeHistogram(w io.Writer, s *summary.Summary) error {
	picture := vgimg.NewWith(vgimg.UseWH(11*vg.Inch, 4*vg.Inch), vgimg.UseDPI(130))
	plots := [][]*plot.Plot{{newPlot("No reply has a score")}}
	if s.Scores.Replies > 0 {
		plots[0] = []*plot.Plot{plotScores(s), plotTail(s)}
	} else {
		plots[0][0].HideAxes()
		plots[0][0].X.Label.Text, plots[0][0].Y.Label.Text = "", ""
	}
	tiles := draw.Tiles{Rows: 1, Cols: len(plots[0]), PadX: 28, PadTop: 12, PadBottom: 10, PadLeft: 12, PadRight: 18}
	for i, canvas := range plot.Align(plots, tiles, draw.New(picture))[0] {
		plots[0][i].Draw(canvas)
	}
	_, err := vgimg.PngCanvas{Canvas: picture}.WriteTo(w)
	return err
}

func plotScores(s *summary.Summary) *plot.Plot {
	p := newPlot(fmt.Sprintf("All scores: %s, median %.2f", display.Count(s.Scores.Replies, "reply"), *s.Scores.Median))
	addGrid(p)
	all := bars(s.Scores.Bins, restColour, func(b summary.Bin) int { return b.Count })
	left := s.Tail.Count
	tail := bars(s.Scores.Bins, tailColour, func(b summary.Bin) int {
		inTail := min(left, b.Count)
		left -= inTail
		return inTail
	})
	if _, _, _, tallest := all.DataRange(); tallest > max(100, float64(s.Scores.Replies)/4) {
		useLogScale(p, tallest, all, tail)
	}
	p.Add(all, tail)
	leaveHeadroom(p)
	cut := &plotter.Line{
		XYs:       plotter.XYs{{X: *s.Tail.Cut}, {X: *s.Tail.Cut, Y: p.Y.Max / headroom}},
		LineStyle: draw.LineStyle{Color: inkColour, Width: 1, Dashes: []vg.Length{4, 3}},
	}
	p.Add(cut)
	p.Legend.Add("worst "+percent(s.Tail.Share), tail)
	p.Legend.Add(fmt.Sprintf("cut at %.3f", *s.Tail.Cut), cut)
	return p
}

// useLogScale keeps the tail in sight when most replies share one bin.
func useLogScale(p *plot.Plot, tallest float64, histograms ...*plotter.Histogram) {
	height := func(count float64) float64 { return math.Log10(max(1, 2*count)) }
	for _, h := range histograms {
		for i := range h.Bins {
			h.Bins[i].Weight = height(h.Bins[i].Weight)
		}
	}
	var ticks plot.ConstantTicks
	for count := 1; float64(count) <= tallest; count *= 10 {
		ticks = append(ticks, plot.Tick{Value: height(float64(count)), Label: display.Number(count)})
	}
	p.Y.Tick.Marker, p.Y.Label.Text = ticks, "replies (log scale)"
}

func plotTail(s *summary.Summary) *plot.Plot {
	p := newPlot(fmt.Sprintf("The worst %s, enlarged: %s", percent(s.Tail.Share), display.Count(s.Tail.Count, "reply")))
	addGrid(p)
	named := 0
	all := bars(s.Tail.Bins, tailColour, func(b summary.Bin) int { return b.Count })
	faulty := bars(s.Tail.Bins, faultColour, func(b summary.Bin) (count int) {
		for _, n := range b.Faults {
			count += n
		}
		named += count
		return count
	})
	p.Add(all, faulty)
	leaveHeadroom(p)
	if margin := (narrowestAxis - (p.X.Max - p.X.Min)) / 2; margin > 0 {
		p.X.Min, p.X.Max = p.X.Min-margin, p.X.Max+margin
	}
	p.Legend.Add("low score only: "+display.Number(s.Tail.Count-named), all)
	p.Legend.Add("with a named fault: "+display.Number(named), faulty)
	return p
}

const (
	// headroom leaves space for the legend above the bars.
	headroom = 1.2
	// narrowestAxis keeps a tail of one bin from filling its plot.
	narrowestAxis = 0.02
)

func leaveHeadroom(p *plot.Plot) {
	ticks := p.Y.Tick.Marker.Ticks(0, p.Y.Max)
	p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0, p.Y.Max*headroom, plot.ConstantTicks(ticks)
}

func newPlot(title string) *plot.Plot {
	sans := func(size vg.Length) font.Font { return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size} }
	p := plot.New()
	p.Title.Text, p.Title.TextStyle.Font, p.Title.Padding = title, sans(13), 8
	p.X.Label.Text, p.Y.Label.Text = "score (higher is better)", "replies"
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font, axis.Padding, axis.Label.Padding = sans(10), sans(9), 0, 4
	}
	p.X.Tick.Marker = roundTicks(0.001, func(v float64) string { return fmt.Sprintf("%.4g", v) })
	p.Y.Tick.Marker = roundTicks(1, func(v float64) string { return display.Number(int(v)) })
	p.Legend.Top, p.Legend.Left, p.Legend.XOffs, p.Legend.Padding, p.Legend.TextStyle.Font = true, true, 10, 3, sans(10)
	return p
}

func addGrid(p *plot.Plot) {
	p.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: gridColour, Width: 0.5}})
}

// roundTicks steps by 1, 2 or 5 times a power of ten. The library's own ticks would count half replies.
func roundTicks(step float64, label func(float64) string) plot.TickerFunc {
	return func(lowest, highest float64) (ticks []plot.Tick) {
		step := step
		for i := 0; (highest-lowest)/step > 8; i++ {
			step *= []float64{2, 2.5, 2}[i%3]
		}
		for n := int(math.Ceil(lowest/step - 1e-9)); float64(n) <= highest/step+1e-9; n++ {
			at := min(highest, max(lowest, float64(n)*step))
			ticks = append(ticks, plot.Tick{Value: at, Label: label(float64(n) * step)})
		}
		return ticks
	}
}

func bars(bins []summary.Bin, fill color.Color, height func(summary.Bin) int) *plotter.Histogram {
	h := &plotter.Histogram{FillColor: fill, LineStyle: draw.LineStyle{Color: color.White, Width: 0.4}}
	for _, b := range bins {
		h.Bins = append(h.Bins, plotter.HistogramBin{Min: b.From, Max: b.To, Weight: float64(height(b))})
	}
	return h
}

func percent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }
