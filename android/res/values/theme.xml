<resources>
    <color name="felt">#17684A</color>
    <color name="gold">#F2BF4F</color>
    <color name="room">#0E1417</color>

    <!-- The app draws under the system bars and the cutout, and keeps its buttons clear of them. -->
    <style name="Table" parent="@android:style/Theme.Material.NoActionBar">
        <item name="android:colorAccent">@color/gold</item>
        <item name="android:navigationBarColor">@android:color/transparent</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:windowBackground">@color/room</item>
        <item name="android:windowLayoutInDisplayCutoutMode">shortEdges</item>
    </style>
</resources>
