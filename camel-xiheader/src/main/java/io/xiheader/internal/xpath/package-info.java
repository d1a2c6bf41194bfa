// SPDX-License-Identifier: Apache-2.0
/** Answers many XPath questions about a payload in one pass. Internal to routing. */
@NullMarked
package io.xiheader.internal.xpath;

import org.jspecify.annotations.NullMarked;
