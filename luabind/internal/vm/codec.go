package vm

import (
	"encoding/binary"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Numbering gives each list of words a number. It gives 0 when it has no more.
type Numbering interface {
	Number(words []int32) int32
	Words(number int32) []int32
}

// Objects lets a Codec deal with userdata.
type Objects interface {
	// Number returns the number of an object that never changes, or 0. Numbered finds it again.
	Number(data *lua.LUserData) int32
	Numbered(number int32) lua.LValue
	// Unpack returns the values from which Pack would make an object just like this one, or nil.
	Unpack(data *lua.LUserData) []lua.LValue
	Pack(values []lua.LValue) lua.LValue
}

// Codec writes Lua values as words, and reads them back on any VM that has the same Fingerprint. It writes only
// what Lua could not tell from its copy. So it refuses a metatable, a key that is neither text nor a list's, a function
// that loading did not make, and a table that it has met already.
type Codec struct {
	// Words holds what has been written, and Changeable the tables and objects among that which are not frozen.
	Words      []int32
	Changeable []lua.LValue

	vm        *VM
	numbering Numbering
	objects   Objects
	// The maps save asking the numbering again.
	textNumbers  map[string]int32
	texts        map[int32]lua.LValue
	shapeNumbers map[*shape]int32
	shapes       map[int32]*shape
}

// The low bits of a value's first word say what it is. The other bits hold a number.
const (
	wholeTag = iota
	otherTag
	textTag
	frozenTag
	// A table's number is its shape's. The length of its list follows, then the list, and then a value for each key.
	tableTag
	numberedTag
	// A packed object's number is the count of the values that follow.
	packedTag

	tagBits = 3
)

// The numbers that go with otherTag. A fraction is followed by its bits.
const (
	nilValue = iota
	falseValue
	trueValue
	fractionValue
)

const (
	// Anything longer is unlikely to come again.
	mostWords   = 256
	longestText = 1024
	// mostTexts is the most that a Codec holds of texts, and of shapes.
	mostTexts = 10_000
)

// NewCodec returns a codec for a VM that is frozen.
func (vm *VM) NewCodec(numbering Numbering, objects Objects) *Codec {
	return &Codec{
		vm: vm, numbering: numbering, objects: objects,
		textNumbers: map[string]int32{}, texts: map[int32]lua.LValue{}, shapeNumbers: map[*shape]int32{}, shapes: map[int32]*shape{},
	}
}

// Write adds values to Words. If it fails, Words is of no use.
func (c *Codec) Write(values []lua.LValue) bool {
	for _, value := range values {
		if !c.write(value) {
			return false
		}
	}
	return true
}

func (c *Codec) put(tag, number int32) bool {
	c.Words = append(c.Words, number<<tagBits|tag)
	return number<<tagBits>>tagBits == number && len(c.Words) <= mostWords
}

func (c *Codec) write(value lua.LValue) bool {
	switch v := value.(type) {
	case *lua.LUserData:
		return c.writeObject(v)
	case lua.LString:
		number := c.textNumber(string(v))
		return number != 0 && c.put(textTag, number)
	case lua.LNumber:
		bits := math.Float64bits(float64(v))
		if whole := int32(int16(v)); math.Float64bits(float64(whole)) == bits {
			return c.put(wholeTag, whole)
		}
		fits := c.put(otherTag, fractionValue)
		c.Words = append(c.Words, int32(bits), int32(bits>>32))
		return fits
	case lua.LBool:
		if v {
			return c.put(otherTag, trueValue)
		}
		return c.put(otherTag, falseValue)
	case *lua.LNilType:
		return c.put(otherTag, nilValue)
	case *lua.LTable:
		if !c.vm.frozen.tables[v] {
			return c.writeTable(v)
		}
	}
	number, isFrozen := c.vm.frozen.numbers[value]
	return isFrozen && c.put(frozenTag, number)
}

// meet fails for a value that has been met already, since its two copies would not be the same value.
func (c *Codec) meet(value lua.LValue) bool {
	if slices.Contains(c.Changeable, value) {
		return false
	}
	c.Changeable = append(c.Changeable, value)
	return true
}

func (c *Codec) writeObject(data *lua.LUserData) bool {
	if number := c.objects.Number(data); number != 0 {
		return c.put(numberedTag, number)
	}
	if number, isFrozen := c.vm.frozen.numbers[data]; isFrozen {
		return c.put(frozenTag, number)
	}
	values := c.objects.Unpack(data)
	return values != nil && c.meet(data) && c.put(packedTag, int32(len(values))) && c.Write(values)
}

// writeTable writes the keys that were removed too, because they would return to their old places in the order of pairs.
func (c *Codec) writeTable(table *lua.LTable) bool {
	fields := fieldsOf(table)
	s := shapeOf(fields)
	if len(fields.keys) == 0 {
		s = c.vm.shapes.empty
	}
	if s == nil || table.Metatable != lua.LNil || !c.meet(table) {
		return false
	}
	number := c.shapeNumber(s)
	if number == 0 || !c.put(tableTag, number) || !c.put(wholeTag, int32(len(fields.array))) || !c.Write(fields.array) {
		return false
	}
	for _, name := range s.names {
		if !c.write(table.RawGetString(name)) {
			return false
		}
	}
	return true
}

func remember[Key comparable, Value any](known map[Key]Value, key Key, value Value) Value {
	if len(known) == mostTexts {
		clear(known)
	}
	known[key] = value
	return value
}

func (c *Codec) textNumber(text string) int32 {
	if len(text) > longestText {
		return 0
	}
	if number, ok := c.textNumbers[text]; ok {
		return number
	}
	padded := append([]byte(text), 0, 0, 0)
	words := []int32{int32(len(text))}
	for i := 0; i < len(text); i += 4 {
		words = append(words, int32(binary.LittleEndian.Uint32(padded[i:])))
	}
	return remember(c.textNumbers, text, c.numbering.Number(words))
}

func (c *Codec) text(number int32) lua.LValue {
	if text, ok := c.texts[number]; ok {
		return text
	}
	words := c.numbering.Words(number)
	var bytes []byte
	for _, word := range words[1:] {
		bytes = binary.LittleEndian.AppendUint32(bytes, uint32(word))
	}
	return remember(c.texts, number, lua.LValue(lua.LString(bytes[:words[0]])))
}

func (c *Codec) shapeNumber(s *shape) int32 {
	if number, ok := c.shapeNumbers[s]; ok {
		return number
	}
	words := make([]int32, len(s.names))
	for i, name := range s.names {
		if words[i] = c.textNumber(name); words[i] == 0 {
			return 0
		}
	}
	return remember(c.shapeNumbers, s, c.numbering.Number(words))
}

func (c *Codec) shape(number int32) *shape {
	if s, ok := c.shapes[number]; ok {
		return s
	}
	var names []string
	for _, word := range c.numbering.Words(number) {
		names = append(names, c.text(word).String())
	}
	s := c.vm.shapes.constructor(names).full
	if s == nil {
		s = newShape(names)
	}
	return remember(c.shapes, number, s)
}

// Read makes the first value of words, and returns the words after it.
func (c *Codec) Read(words []int32) (lua.LValue, []int32) {
	tag, number := words[0]&(1<<tagBits-1), words[0]>>tagBits
	words = words[1:]
	switch {
	case tag == wholeTag:
		return Number(int(number)), words
	case tag == numberedTag:
		return c.objects.Numbered(number), words
	case tag == textTag:
		return c.text(number), words
	case tag == frozenTag:
		return c.vm.frozen.values[number], words
	case tag == tableTag:
		return c.readTable(c.shape(number), words)
	case tag == packedTag:
		values, rest := c.readSeveral(nil, number, words)
		return c.objects.Pack(values), rest
	case number == nilValue:
		return lua.LNil, words
	case number == fractionValue:
		return lua.LNumber(math.Float64frombits(uint64(uint32(words[0])) | uint64(words[1])<<32)), words[2:]
	}
	return lua.LBool(number == trueValue), words
}

// readSeveral appends to values.
func (c *Codec) readSeveral(values []lua.LValue, count int32, words []int32) ([]lua.LValue, []int32) {
	for range count {
		var value lua.LValue
		value, words = c.Read(words)
		values = append(values, value)
	}
	return values, words
}

func (c *Codec) readTable(s *shape, words []int32) (lua.LValue, []int32) {
	table := c.vm.NewTable()
	fields := fieldsOf(table)
	fields.array, words = c.readSeveral(fields.array, words[0]>>tagBits, words[1:])
	fields.keys, fields.k2i = s.keys, s.places
	for _, name := range s.names {
		var value lua.LValue
		if value, words = c.Read(words); value != lua.LNil {
			entriesOf(fields)[name] = value
		}
	}
	return table, words
}
