/** Hands copies to their receivers' endpoints, through their mappings. */
@NullMarked
package io.xiheader.component.delivery;

import org.jspecify.annotations.NullMarked;
