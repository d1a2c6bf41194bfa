// SPDX-License-Identifier: Apache-2.0
/** Where the component finds this module. */
@NullMarked
package io.xiheader.internal.mapping.loader;

import org.jspecify.annotations.NullMarked;
