// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CausesTest {
    @Test
    void theOutermostOfATypeIsFound() {
        IOException inner = new EOFException();
        IOException outer = new IOException(inner);
        Exception failure = new IllegalStateException(outer);

        assertThat(Causes.first(failure, IOException.class)).containsSame(outer);
        assertThat(Causes.innermost(failure)).isSameAs(inner);
    }

    @Test
    void aRingOfCausesEnds() {
        Exception first = new Exception();
        first.initCause(new Exception(first));

        assertThat(Causes.include(first, IOException.class)).isFalse();
    }
}
