// SPDX-License-Identifier: Apache-2.0
/** The share of the heap that trees and mappings may take. */
@NullMarked
package io.xiheader.internal.memory;

import org.jspecify.annotations.NullMarked;
