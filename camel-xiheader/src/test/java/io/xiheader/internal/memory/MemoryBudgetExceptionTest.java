// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.internal.source.SourceProcessor;
import org.junit.jupiter.api.Test;

class MemoryBudgetExceptionTest {
    @Test
    void aSourceSetsAsideOnlyADocumentThatWouldNeverFit() {
        assertThat(SourceProcessor.mayPass(MemoryBudgetException.busy())).isTrue();
        assertThat(SourceProcessor.mayPass(MemoryBudgetException.tooLarge(1))).isFalse();
    }
}
