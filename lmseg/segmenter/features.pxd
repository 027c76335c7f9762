cimport cython

from lmseg.lm.trigram cimport Trigram
from lmseg.morphology.chains cimport Chain
from lmseg.morphology.grammar cimport Grammar, Reading
from lmseg.segmenter.evidence cimport Evidence, Probes
from lmseg.text cimport hashing
from lmseg.text.alphabet cimport Alphabet, Spelling
from lmseg.text.hashing cimport u64

cdef u64 MASK, FIRST_FACTOR, SECOND_FACTOR, THREE_LETTERS
cdef int MOST_FEATURES, BINS, LEXICAL


@cython.final
cdef class WordType:
    cdef readonly Reading best
    cdef readonly u64 key
    cdef u64 opening, outline, usage
    cdef readonly bint formal, suspect
    cdef readonly int level
    cdef readonly float doubt


@cython.final
cdef class Features:
    cdef readonly Grammar grammar
    cdef readonly Trigram vocabulary
    cdef readonly Evidence evidence
    cdef Alphabet alphabet
    cdef Probes base_probes, stem_probes
    cdef str article, signed_letter
    cdef u64 article_key, mask
    cdef unsigned char[::1] in_pattern, comparisons
    cdef unsigned int[::1] found
    cdef int shift, count, sign, never_first

    @cython.locals(result=WordType, definite=bint, takes_article=bint)
    cpdef WordType word_type(self, Spelling word)

    @cython.locals(key=u64)
    cdef inline u64 _letters(self, str letters, Py_ssize_t start, Py_ssize_t end) except? 0

    @cython.locals(value=u64)
    cdef inline void _add(self, u64 template, u64 first, u64 second) noexcept

    cdef bint is_baseless(self, Reading reading) except -1
    cdef void describe(self, WordType word, Reading reading)
    cdef void _describe_identity(self, WordType word, Reading reading)
    cdef void _describe_affixes(self, Reading reading)

    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, pattern=u64, recent=u64, code=u64, bare=bint, before=u64, after=u64)
    cdef void _describe_letters(self, Reading reading)

    @cython.locals(origin=int, level=int, whole=bint)
    cdef void _describe_vocabulary(self, WordType word, Reading reading)

    @cython.locals(power=u64, free_power=u64, bound_power=u64)
    cdef void _probe_base(self, Reading reading)

    @cython.locals(block=u64, attested=u64, highest=int, level=int)
    cdef void _add_probes(self, int template, Probes probes, WordType word, u64 affixes)
    cdef void _describe_vowels(self, Reading reading, bytes vowels)
    cdef void describe_context(self, WordType word, Reading reading, WordType before, WordType after, int register)

    @cython.locals(clashes=int, has_sign=bint)
    cdef int vowel_clashes(self, Reading reading, bytes vowels) except -1


cdef u64 shape(Reading reading) noexcept
cdef int compared(int level, int word_level) noexcept

@cython.locals(count=int)
cdef int _ones(u64 bits) noexcept

cpdef int register_of(int formal, int seen) except -1
