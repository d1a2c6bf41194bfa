// SPDX-License-Identifier: Apache-2.0
/** Makes mappings that run of the objects of the Enterprise Services Repository. */
@NullMarked
package io.xiheader.internal.importer.mappings;

import org.jspecify.annotations.NullMarked;
