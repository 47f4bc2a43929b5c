package command

import (
	"cmp"
	"regexp"
	"strings"
)

// japaneseWords translates the words of usages and examples. The commands take each keyword in Japanese too.
var japaneseWords = map[string]string{
	"ACTION": "行動", "CODE": "コード", "CONDITION": "状態", "DICE": "ダイス", "DIR": "フォルダ", "ENCOUNTER": "戦闘", "FILE": "ファイル",
	"GOAL": "目標", "ID": "名前", "KEY": "項目", "LINE": "行", "N": "数", "NAME": "名前", "REASON": "理由", "SAVE": "セーブ", "SIDE": "陣営",
	"TEXT": "文", "TIME": "時間", "TOPIC": "項目", "UNIT": "ユニット", "VALUE": "値", "VARIANT": "変更", "WORD": "語", "or": "または",

	"actions": "行動", "all": "全員", "anyway": "強行", "auto": "自動", "count": "数", "en": "英語", "ja": "日本語", "like": "コピー",
	"list": "一覧", "off": "オフ", "overwrite": "上書き", "real": "実物", "secrets": "シークレット", "sheet": "シート", "side": "陣営",

	"Cole": "コール", "Guard": "衛兵", "darkness": "暗闇", "poisoned": "毒",
}

// japaneseSentences translates the free text of examples.
var japaneseSentences = strings.NewReplacer("The bridge is on fire.", "橋が燃えている。", "You shall not pass.", "ここは通さない。", " to hit", " 命中")

var (
	// wordOrFlag keeps a flag and a file's name in one piece, which then has no translation.
	wordOrFlag = regexp.MustCompile(`[\w/]+\.(?:json|lua|md|txt)\b|\w+/\w+|-*[A-Za-z_]\w*`)
	// keepsArguments matches the examples whose arguments are code or the names of rules.
	keepsArguments = regexp.MustCompile(`^(=|lua|rules) `)
)

// usageOf gives a command with its arguments in the user's language.
func (s *Session) usageOf(c command) string {
	return strings.TrimSpace(s.nameOf(c) + " " + s.translated(c.usage))
}

func (s *Session) nameOf(c command) string {
	if s.Lang == "ja" {
		return c.japanese
	}
	return c.name
}

// translatedLine gives an example as it can be typed in the user's language.
func (s *Session) translatedLine(line string) string {
	first, rest, _ := strings.Cut(line, " ")
	if keepsArguments.MatchString(line) {
		return s.translated(first) + " " + rest
	}
	return s.translated(line)
}

func (s *Session) translated(words string) string {
	if s.Lang != "ja" {
		return words
	}
	return wordOrFlag.ReplaceAllStringFunc(japaneseSentences.Replace(words), func(word string) string {
		c, _ := findCommand(word)
		return cmp.Or(japaneseWords[word], c.japanese, s.narrator().Catalog.Words[word]["ja"], word)
	})
}
