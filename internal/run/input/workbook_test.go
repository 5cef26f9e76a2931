package input

import (
	"errors"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	at := time.Date(2026, 2, 1, 9, 0, 5, 0, time.UTC)
	var errs []error
	for sheet, rows := range map[string]map[string][]any{
		"Sheet1": {"A1": {"Total", 2}},
		"Chats": {
			"A1": {"Chats of February"}, "A3": {"会话ID", "时间", "角色", "内容"},
			"A4": {1001, at.Add(time.Second), "客服", "好的"}, "A5": {nil, at, "用户", "退款"}, "A7": {1002, at, "用户", 55120},
		},
	} {
		_, err := book.NewSheet(sheet)
		errs = append(errs, err)
		for cell, row := range rows {
			errs = append(errs, book.SetSheetRow(sheet, cell, &row))
		}
	}
	errs = append(errs, book.MergeCell("Chats", "A4", "A5"))
	content, err := book.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write(t, dir, "export.xlsx", content.String())
	write(t, dir, "~$export.xlsx", "Excel's lock")
	files, err := Files([]string{dir}, nil)
	if err != nil {
		t.Fatal(err)
	}
	records, err := collect(t, Options{}, files...)
	want := "warning 0: sheet \"Sheet1\" was passed over: no row names the columns of a known shape\n1001 | user:退款 | bot:好的\n1002 | user:55120"
	if got := sketch(records, err); got != want || !records[1].Dialog.Messages[0].Time.Equal(at) {
		t.Errorf("got %s\n%v", got, records)
	}
}
