/* A row passes through a small buffer, and the product accumulates piece by piece, times 2^-16. */
#include "../mlkem.h"

/* The second is what tkem_sample_uniform takes at a time, so it has room for the overshoot. */
enum { MLKEM_PIECE = 64, MLKEM_GROUP = 16 };

typedef struct {
    tkem_xof xof;
    int16_t piece[MLKEM_PIECE + MLKEM_GROUP];
    int32_t missing;   /* from the piece; not positive once it is full */
    size_t next_group; /* of the current block */
} mlkem_stream;

static void mlkem_sample_piece(mlkem_stream *s) {
    while (s->missing > 0) {
        if (s->next_group == MLKEM_BLOCK_GROUPS) {
            tkem_xof_next(&s->xof);
            s->next_group = 0;
        }
        /* No more than are certain to be needed, so the sampler uses all of them. */
        size_t groups = ((size_t)s->missing + MLKEM_GROUP - 1) >> 4;
        if (groups > MLKEM_BLOCK_GROUPS - s->next_group) {
            groups = MLKEM_BLOCK_GROUPS - s->next_group;
        }
        const uint32_t *lanes = s->xof.lanes + MLKEM_GROUP_WORDS * s->next_group;
        s->next_group += groups;
        s->missing =
            tkem_sample_uniform(s->piece + MLKEM_PIECE - s->missing, lanes, groups, s->missing);
    }
}

static TKEM_NOINLINE void mlkem_accumulate(mlkem_work *work, const mlkem_row *row) {
    mlkem_stream s;
    s.missing = 0;
    s.next_group = 0;
    for (size_t at = 0; at < mlkem_row_length(work->set); at += MLKEM_PIECE) {
        const size_t j = at >> 8, first = at & (MLKEM_N - 1);
        const int16_t *piece = s.piece;
        if (row->cached) {
            piece = row->cached + at;
        } else if (row->encoded) {
            tkem_decode_12(s.piece, row->encoded + at + (at >> 1), MLKEM_PIECE);
        } else {
            if (first == 0) {
                mlkem_xof_first(&s.xof, &work->rho, (unsigned)(row->first + j * row->step));
                s.missing = 0;
                s.next_group = 0;
            } else {
                /* The last piece's overshoot starts this one. */
                tkem_copy_blocks((uint8_t *)s.piece, (uint8_t *)(s.piece + MLKEM_PIECE),
                                 sizeof(int16_t[MLKEM_GROUP]));
            }
            s.missing += MLKEM_PIECE;
            mlkem_sample_piece(&s);
        }
        tkem_basemul_acc(mlkem_product(work), piece, work->coefficients + MLKEM_N * j, first,
                         MLKEM_PIECE);
    }
}

void tkem_mlkem_multiply(mlkem_work *work, const mlkem_row *row) {
    tkem_zero_bytes((uint8_t *)mlkem_product(work), sizeof(int16_t[MLKEM_N]));
    mlkem_accumulate(work, row);
}

void tkem_mlkem_key_row(uint8_t t[MLKEM_POLY_BYTES], mlkem_work *work, const mlkem_row *row,
                        unsigned nonce) {
    int16_t *product = mlkem_product(work);
    work->set->sample_noise_ntt(product, &work->noise_seed, nonce);
    tkem_poly_from_montgomery(product);
    mlkem_accumulate(work, row);
    tkem_encode_12_scaled(t, product);
}
