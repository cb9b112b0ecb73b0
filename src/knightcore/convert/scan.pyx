"""Parts a text into its numbers and its sketch, in one pass.

The sketch is the text with `0` for each whole number, `YX` for each square's name, `9` for any other run
of digits and letters, one space for each run of spaces, and all other letters in lower case. So
`Step 12:  B3` has the sketch `step 0: YX`, and the numbers 12, 3 (the rank) and 1 (the column).
"""

from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t

from knightcore.runtime cimport Arena, Budget, spend

cdef enum:
    LOWEST_NUMBER = -1000000000  # The wrapper keeps the values below it for marks.
    LOWER_CASE_BIT = 0x20


cdef struct Scanner:
    const uint8_t* text  # Ends in a zero byte, so that one may look ahead.
    uint8_t* sketch
    int32_t* numbers


def scan_text(bytes text not None, int64_t most_files):
    """The sketch, and the numbers clamped to int32. Letters beyond `most_files` are a word, as in "run1"."""
    cdef Arena arena = Arena()
    cdef uint8_t* sketch = arena.flags(len(text) + 1)
    cdef int32_t* numbers = arena.ints(len(text) + 1)
    cdef const uint8_t* start = text
    cdef const uint8_t* end = start + len(text)
    cdef Scanner scanner = Scanner(start, sketch, numbers)
    cdef uint8_t before = 0, byte
    cdef bint is_minus
    cdef Budget budget = Budget()
    with nogil:
        while scanner.text < end:
            byte = scanner.text[0]
            is_minus = byte == c"-" and not (is_letter(before) or is_digit(before) or before == c"-")
            if is_letter(byte):
                scan_letters(&scanner, most_files)
            elif is_digit(byte) or (is_minus and is_digit(scanner.text[1])):
                scan_number(&scanner)
            else:
                scanner.text += 1
                if byte != c" " or before != c" ":
                    put_symbol(&scanner, byte)
            before = (scanner.text - 1)[0]
            spend(budget, 2)
    return (
        PyBytes_FromStringAndSize(<char*>sketch, scanner.sketch - sketch),
        PyBytes_FromStringAndSize(<char*>numbers, 4 * (scanner.numbers - numbers)),
    )


cdef void scan_letters(Scanner* scanner, int64_t most_files) noexcept nogil:
    """A word, or the name of a square. A capital before a name is the knight, as in Nb1 or Sb1."""
    cdef const uint8_t* start = scanner.text
    cdef bint has_knight = start[0] <= c"Z" and c"a" <= start[1] <= c"z" and (start[0] == c"N" or is_digit(start[2]))
    cdef int64_t file = 0
    scanner.text += has_knight
    while is_letter(scanner.text[0]):
        file = min(26 * file + (scanner.text[0] | LOWER_CASE_BIT) - c"a" + 1, INT32_MAX)
        if (scanner.text[0] ^ start[has_knight]) & LOWER_CASE_BIT:  # A name is in one case.
            file = INT32_MAX
        scanner.text += 1
    if is_digit(scanner.text[0]) and file <= most_files:
        put_number(scanner, c"Y", read_digits(scanner))
        put_number(scanner, c"X", file - 1)
        return
    while start < scanner.text:
        put_symbol(scanner, start[0] | LOWER_CASE_BIT)
        start += 1


cdef void scan_number(Scanner* scanner) noexcept nogil:
    """A whole number may be written 7, 7. or 7.00. The likes of 7.5 and 8x8 are none."""
    cdef bint is_negative = scanner.text[0] == c"-"
    scanner.text += is_negative
    cdef int64_t value = read_digits(scanner), decimals = 0
    if scanner.text[0] == c"." and scanner.text[1] != c".":
        scanner.text += 1
        decimals = read_digits(scanner)
    if decimals or (is_letter(scanner.text[0]) and (scanner.text - 1)[0] != c"."):
        put_symbol(scanner, c"9")
        while is_letter(scanner.text[0]) or is_digit(scanner.text[0]):
            scanner.text += 1
    else:
        put_number(scanner, c"0", max(-value, <int64_t>LOWEST_NUMBER) if is_negative else value)


cdef inline int64_t read_digits(Scanner* scanner) noexcept nogil:
    cdef int64_t value = 0
    while is_digit(scanner.text[0]):
        value = min(10 * value + scanner.text[0] - c"0", INT32_MAX)
        scanner.text += 1
    return value


cdef inline void put_number(Scanner* scanner, uint8_t symbol, int64_t value) noexcept nogil:
    put_symbol(scanner, symbol)
    scanner.numbers[0] = <int32_t>value
    scanner.numbers += 1


cdef inline void put_symbol(Scanner* scanner, uint8_t symbol) noexcept nogil:
    scanner.sketch[0] = symbol
    scanner.sketch += 1


cdef inline bint is_letter(uint8_t byte) noexcept nogil:
    return c"a" <= byte | LOWER_CASE_BIT <= c"z"


cdef inline bint is_digit(uint8_t byte) noexcept nogil:
    return c"0" <= byte <= c"9"
