// SPDX-License-Identifier: Apache-2.0
/** A Camel message's body and attachments as XI documents, and back. */
@NullMarked
package io.xiheader.internal.message;

import org.jspecify.annotations.NullMarked;
