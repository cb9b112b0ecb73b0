"""Finds `place STEP ROW COL` among whatever else a program prints."""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport strchr

from knightcore.runtime cimport Arena

cdef enum:
    KEYWORD_LENGTH = 5
    SHORTEST_PLACEMENT = 10  # Characters, as in "place1 0 0".
    LOWER_CASE = 0x20  # The bit of a letter.


@cython.final
cdef class Scanner:
    """Every text ends in a NUL, as all bytes objects do, and that stops each loop that reads forwards."""

    cdef readonly int64_t passed_over  # Lines that have `place` and a number, and are still no placement.
    cdef readonly bint may_be_cut  # Whether the last text ended in the last digit of a placement.
    cdef bint has_begun
    cdef uint64_t label  # The word before the first placement.

    def scan(self, bytes text not None):
        """The placements in the next piece of ASCII text."""
        cdef Arena arena = Arena()
        cdef Placement* found = <Placement*>arena.zeros(len(text) // SHORTEST_PLACEMENT + 1, sizeof(Placement))
        cdef const char* begin = text
        cdef const char* end = begin + len(text)
        cdef const char* here = begin
        cdef const char* after
        cdef Py_ssize_t count = 0
        self.may_be_cut = False
        while here < end:
            after = self.read_placement(begin, here, &found[count]) if is_keyword(begin, here) else NULL
            if after == NULL:
                here += 1
            else:
                count += 1
                here = after
                self.may_be_cut = after == end
        return (<char*>found)[:count * sizeof(Placement)]

    cdef const char* read_placement(self, const char* begin, const char* keyword, Placement* placement) noexcept:
        """Where the placement ends, or NULL if this is none."""
        cdef const char* here = read_number(keyword + KEYWORD_LENGTH, &placement.step)
        if here == NULL:
            return NULL
        here = read_number(here, &placement.row)
        if here != NULL:
            here = read_number(here, &placement.col)
        # A logger puts the same word before every line. Another makes a sentence, as in "cannot place 3 4 5".
        cdef uint64_t word = word_before(begin, keyword)
        if here == NULL or (self.has_begun and word and word != self.label):
            self.passed_over += 1
            return NULL
        if not self.has_begun:
            self.has_begun, self.label = True, word
        return here


cdef inline char before(const char* here) noexcept:
    return (here - 1)[0]


cdef inline bint is_digit(char character) noexcept:
    return c'0' <= character <= c'9'


cdef inline bint is_letter(char character) noexcept:
    return c'a' <= (character | LOWER_CASE) <= c'z'


cdef inline bint is_keyword(const char* begin, const char* here) noexcept:
    cdef const char* keyword = b"place"
    cdef int index
    for index in range(KEYWORD_LENGTH):
        if (here[index] | LOWER_CASE) != keyword[index]:
            return False
    return here == begin or not is_letter(before(here))


cdef inline const char* read_number(const char* here, int64_t* number) noexcept:
    """Where the next integer ends, or NULL if more than spaces and punctuation come before it."""
    while here[0] == c' ' or (here[0] and not is_digit(here[0]) and strchr(b"\t,:;()[]'\"", here[0])):
        here += 1
    cdef bint is_negative = here[0] == c'-'
    here += is_negative
    if not is_digit(here[0]):
        return NULL
    cdef int64_t size = 0
    while is_digit(here[0]):
        size = min(10 * size + (here[0] - c'0'), LARGEST_NUMBER)
        here += 1
    number[0] = -size if is_negative else size
    return here


cdef inline uint64_t word_before(const char* begin, const char* here) noexcept:
    """A hash of its small letters, which is 0 if there is no word, or one such as DEBUG."""
    cdef uint64_t word = 0
    while here > begin and before(here) == c' ':
        here -= 1
    while here > begin and is_letter(before(here)):
        here -= 1
        if here[0] & LOWER_CASE:
            word = 31 * word + here[0]
    return word
