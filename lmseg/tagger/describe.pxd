cimport cython

from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Reading
from lmseg.morphology.printer cimport Printer
from lmseg.segmenter.evidence cimport Evidence, Probes
from lmseg.segmenter.scorer cimport Scorer
from lmseg.tagger.patterns cimport Patterns
from lmseg.tagger.sheet cimport Sheet
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet, Spelling
from lmseg.text.hashing cimport u64

cdef str NONE
cdef int LONGEST
cdef list VOWELS, SIGNS, NUMERALS


@cython.final
cdef class Describer:
    cdef readonly Scorer scorer
    cdef readonly Printer printer
    cdef readonly Alphabet alphabet
    cdef Evidence evidence
    cdef Patterns patterns
    cdef str pattern_letters
    cdef dict lists, affixes
    cdef list probes, sign_columns
    cdef int[::1] steps
    cdef Py_ssize_t width

    @cython.locals(values=list)
    cpdef void describe(self, str form, bint attached, Sheet sheet, Py_ssize_t row)

    cdef list _other(self, str token)

    @cython.locals(reading=Reading)
    cpdef list whole_readings(self, Spelling spelling)

    @cython.locals(reading=Reading, rival=Reading, word=str, base=str, stem=str, definite=bint)
    cdef list _word(self, Spelling spelling, bint attached, Sheet sheet, Py_ssize_t row)

    cdef str _name(self, Chain chain, bint is_prefix)

    @cython.locals(probes=Probes, columns=list, step=Py_ssize_t, bound=u64)
    cdef void _signs(self, int part, str text, int own, Sheet sheet, Py_ssize_t row)


@cython.locals(vowels=bytes, bit=int)
cdef str _vowel(Spelling spelling, Py_ssize_t position)
cdef str _ending(Spelling spelling)
