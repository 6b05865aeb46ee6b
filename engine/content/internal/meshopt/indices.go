package meshopt

import "encoding/binary"

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(out, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(out, index)
}

func sequence(data []byte, count, stride int) ([]byte, error) {
	s, err := body(data, 0xd1, 4)
	if err != nil {
		return nil, err
	}
	var out []byte
	var baselines [2]uint32
	for i := 0; i < count && !s.overrun; i++ {
		v := s.varint()
		baselines[v&1] += unzigzag(v >> 1)
		out = appendIndex(out, baselines[v&1], stride)
	}
	return out, s.end()
}

// recent is the last sixteen of something.
type recent[T any] struct {
	items  [16]T
	newest uint8
}

func (r *recent[T]) push(item T) {
	r.newest++
	r.items[r.newest%16] = item
}

func (r *recent[T]) at(age uint8) T { return r.items[(r.newest-age)%16] }

type triangleDecoder struct {
	*stream
	table      []byte // of the codes for the second and third corners of a triangle that shares no edge
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

func triangles(data []byte, count, stride int) ([]byte, error) {
	const tableBytes = 16
	s, err := body(data, 0xe1, tableBytes)
	if err != nil {
		return nil, err
	}
	if count/3 > len(s.rest) {
		return nil, errShort
	}
	d, out := triangleDecoder{stream: s, table: data[len(data)-tableBytes:]}, make([]byte, 0, count*stride)
	for _, code := range s.take(count / 3) {
		var t [3]uint32
		if code < 0xf0 {
			t = d.onEdge(code>>4, code&15)
		} else {
			t = d.alone(code & 15)
		}
		d.edges.push([2]uint32{t[2], t[1]})
		d.edges.push([2]uint32{t[0], t[2]})
		for _, index := range t {
			out = appendIndex(out, index, stride)
		}
	}
	return out, s.end()
}

func (d *triangleDecoder) unseen() uint32 {
	d.next++
	return d.next - 1
}

func (d *triangleDecoder) afterLast(delta uint32) uint32 {
	d.last += delta
	return d.last
}

func (d *triangleDecoder) onEdge(age, code byte) [3]uint32 {
	edge := d.edges.at(age)
	var third uint32
	switch code {
	case 0:
		third = d.unseen()
	case 13:
		third = d.afterLast(^uint32(0))
	case 14:
		third = d.afterLast(1)
	case 15:
		third = d.afterLast(unzigzag(d.varint()))
	default:
		return [3]uint32{edge[0], edge[1], d.vertices.at(code)}
	}
	d.vertices.push(third)
	return [3]uint32{edge[0], edge[1], third}
}

func (d *triangleDecoder) alone(code byte) (t [3]uint32) {
	const unseen, spelled = 0, 15
	others, first := d.table[code], byte(unseen)
	if code >= 14 {
		others = d.take(1)[0]
		if others == 0 {
			d.next = 0
		}
	}
	if code == 15 {
		first = spelled
	}
	kinds := [3]byte{first, others >> 4, others & 15}
	for i, kind := range kinds {
		switch kind {
		case unseen:
			t[i] = d.unseen()
		case spelled:
			t[i] = d.afterLast(unzigzag(d.varint()))
		default:
			t[i] = d.vertices.at(kind - 1)
		}
	}
	for i, kind := range kinds {
		if kind == unseen || kind == spelled {
			d.vertices.push(t[i])
		}
	}
	d.edges.push([2]uint32{t[1], t[0]})
	return t
}
