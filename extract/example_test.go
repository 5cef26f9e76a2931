package extract_test

import (
	"fmt"

	"dialogeval/extract"
)

func ExampleFacts() {
	for _, f := range extract.Facts("Order A-6631 cost $1,299.50. 签收超过七天，不能退货。") {
		fmt.Printf("%s %s %q negated=%t\n", f.Kind, f.Value, f.Unit, f.Negated)
	}
	// Output:
	// id a-6631 "" negated=false
	// amount 1299.5 "USD" negated=false
	// duration 7 "day" negated=false
	// permission return "" negated=true
}

func ExampleTriples() {
	fmt.Println(extract.Triples("We have not received your parcel. 商家已经收到包裹。"))
	// Output: [{we received parcel true} {商家 收到 包裹 false}]
}
