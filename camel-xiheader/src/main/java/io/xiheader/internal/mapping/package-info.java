// SPDX-License-Identifier: Apache-2.0
/** What all kinds of mapping share. The kinds themselves are in the module camel-xiheader-mapping. */
@NullMarked
package io.xiheader.internal.mapping;

import org.jspecify.annotations.NullMarked;
